"""A file for each lab. No lab imports another: what several need is in shared/."""
