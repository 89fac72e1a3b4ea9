"""From a user's examples to a trained model, and the model's file."""
