- why: the job lets a request's author approve it
  edits:
    - file: src/commands/init/ci/approvals.ts
      find: const authorMayApprove = false;
      replace: const authorMayApprove = true;
