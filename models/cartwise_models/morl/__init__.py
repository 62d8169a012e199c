"""Composing bundles: one decision process over the tasks, and two ways to solve it."""
