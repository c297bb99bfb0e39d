"""Entry point of msdmd's Python child."""

import sys

if sys.version_info < (3, 8):  # noqa: UP036
    sys.exit("msdmd needs Python 3.8 or later")

if sys.argv[1:2] == ["has-package"]:
    from msdmd_child.packages import has_package

    sys.exit(0 if has_package(sys.argv[2], sys.argv[3:]) else 1)
else:
    from msdmd_child.start import main

    main()
