"""The pages under /races/."""
