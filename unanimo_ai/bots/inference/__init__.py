"""Answers for a theme that the bank lacks: gather candidates, then rank them."""
