"""The pages that search engines may list, and what they and link previews are told."""
