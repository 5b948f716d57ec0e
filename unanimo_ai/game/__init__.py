"""The rules of Unanimo. Knows no model, file or screen."""
