"""Helpers that the integration tests and the window tests share."""
