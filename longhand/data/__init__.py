"""Files, frames, typed figures and the model grammar."""
