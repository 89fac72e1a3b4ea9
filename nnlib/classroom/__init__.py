"""The `nnlib` command: copy the lessons, print Binder links, and write worksheets."""
