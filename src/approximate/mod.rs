//! Short solutions for any board, without the proof that they are shortest.
