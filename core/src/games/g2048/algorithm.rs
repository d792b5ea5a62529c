//! The algorithms that a request can choose from.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// `ntuple` is expectimax over a learned network, for 4×4 only. `expectimax` has a hand-made
/// evaluation. `minimax` takes the spawn for an adversary.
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
}
