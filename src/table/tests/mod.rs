mod exhaustive;
mod play;
