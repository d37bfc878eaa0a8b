//! What a game needs: making moves, and hints at any size.
//!
//! Each file but [`routes`] adds its methods to [`Tablebase`](crate::Tablebase).

mod guide;
mod moves;
mod routes;

pub(crate) use routes::Routes;
