"""Lesson 08: build a network, and watch it learn to part two kinds of point."""

from .lab import PlaygroundLab

__all__ = ["PlaygroundLab"]
