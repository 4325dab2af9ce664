package photo

// Revision is part of the key of every cached measurement. Raise it when a
// change to decoding or resizing moves a pixel.
const Revision = 3
