"""The endless Hunt-and-Kill world, its windows, and the cache behind them."""
