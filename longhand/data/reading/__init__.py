"""The one reader of data files, frames and mappings."""
