"""The public classes and functions. `crew/__init__.py` exports them, and the commands call them."""
