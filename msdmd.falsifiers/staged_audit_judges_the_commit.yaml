- why: the staged audit reads the last commit in place of the index
  edits:
    - file: src/project/git/trees.ts
      find: return treeOf(repository, root, listing);
      replace: 'return repository.ask(["rev-parse", "HEAD"]) ? commitTree(repository, root, "HEAD") : treeOf(repository, root, listing);'
