"""The search for small edits that mend a learner's function. `mending` is the way in."""
