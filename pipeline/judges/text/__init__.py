"""Words, numbers and units, as the `local` judge reads them."""
