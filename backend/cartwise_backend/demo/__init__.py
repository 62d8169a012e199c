"""Two made-up shops and a made-up shopper, for trying Cartwise without real data."""
