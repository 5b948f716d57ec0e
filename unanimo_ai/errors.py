class UnanimoError(ValueError):
    """Bad input. The message names the cause and is fit to show to the user."""
