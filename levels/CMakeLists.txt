# The level readers.
