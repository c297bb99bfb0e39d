"""Runs at the start of every Python process under a ride, and has each plug-in wait for its runner to be imported."""

from __future__ import annotations

import importlib
import os
import sys

_CHILD_FOLDER = os.path.dirname(os.path.dirname(__file__))
START_UP_FOLDER = os.path.join(_CHILD_FOLDER, "riding")

# The lists in the environment through which a runner in this process finds its plug-in: variable, separator, member.
plug_in_variables: list[tuple[str, str, str]] = []


def attach() -> None:
    """A plug-in is a package beside this one that has a module named `start_up`."""
    for package in sorted(os.listdir(_CHILD_FOLDER)):
        if os.path.exists(os.path.join(_CHILD_FOLDER, package, "start_up.py")):
            importlib.import_module(f"{package}.start_up")
    # A script such as manage.py reads its inputs before any runner is imported.
    if getattr(sys, "argv", [""])[0].endswith(".py"):
        observe()


def observe() -> None:
    from .ride import ride

    ride.observe()


def offer_plug_ins(is_offered: bool) -> None:
    """Their names must not reach a test's own subprocess, which has no way to import them."""
    for each in plug_in_variables:
        _set_member(*each, is_offered)


def attach_to_subprocesses(is_attached: bool) -> None:
    _set_member("PYTHONPATH", os.pathsep, START_UP_FOLDER, is_attached)


def _set_member(variable: str, separator: str, member: str, is_member: bool) -> None:
    value = os.environ.pop(variable, None)
    others = [each for each in value.split(separator) if each != member] if value else []
    if others or is_member:
        os.environ[variable] = separator.join([member, *others] if is_member else others)
