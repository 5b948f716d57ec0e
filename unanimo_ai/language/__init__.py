"""What the project knows of a language: spelling, the lexicon, the answer bank and the encoder."""
