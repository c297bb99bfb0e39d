- why: a secret is shown where the check printed it URL-encoded
  edits:
    - file: src/evidence/secrets.ts
      find: |2
            encodeURIComponent(secret),
      replace: ""
