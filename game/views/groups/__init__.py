"""The pages under `/groups/`."""
