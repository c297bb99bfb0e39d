- why: any name that starts like loopback's is served
  edits:
    - file: src/servers/watch/page-server.ts
      find: if (!isLoopback)
      replace: if (!isLoopback && !headers.host?.startsWith("localhost"))
