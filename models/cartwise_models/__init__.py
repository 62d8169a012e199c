"""Cartwise's models. They are pure: no network and no clock."""
