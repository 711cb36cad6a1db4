"""Reads what people and programs write: boards, solutions, deal numbers and events."""
