"""What every figure shares: settings, strings, messages, the registry and the scheduler."""
