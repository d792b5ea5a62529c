//! The algorithms that a request can choose from.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// `ntuple` is expectimax over a learned network, for 3×3, 3×4, 4×3 and 4×4. `expectimax` has a
/// hand-made evaluation. `minimax` takes the spawn for an adversary. `exact` solves a board of up to
/// 8 cells to the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = G2048Algorithm, example = "ntuple")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the type's own comment tells them apart")]
pub enum Algorithm {
    #[serde(alias = "n_tuple")]
    Ntuple,
    Expectimax,
    Minimax,
    Exact,
}
