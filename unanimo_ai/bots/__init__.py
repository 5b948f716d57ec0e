"""Crowd models and the strategies that write from them."""
