"""What lessons are declared with: settings, drawings, data and presets."""
