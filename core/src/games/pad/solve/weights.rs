//! The weights of the evaluation's terms beside the network, as fitted by `tune-pad weights`.

/// Scores are in 1/256 of the network's unit.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// For each step that an orb is from its planned combo.
    pub orb_step: i32,
    /// For each step that a gap in a planned combo is from an orb to fill it.
    pub gap_step: i32,
    /// For each step that the finger is from the nearest orb that it has yet to fetch.
    pub finger_step: i32,
    /// What the steps count for a kind that a profile asks for, against [`Self::NORMAL_URGENCY`].
    pub urgency: i32,
    /// For each combo's worth of the profiles that the board as it stands achieves.
    pub progress: i32,
    /// For each planned combo that the board as it stands is short of.
    pub missing_combo: i32,
    /// The same, for each step into the last few that the path may take.
    pub haste: i32,
    /// With a hand, for each usual step's worth of time that the path has taken.
    pub dragging: i32,
}

impl Weights {
    /// The urgency of every other kind.
    pub const NORMAL_URGENCY: i32 = 16;
    /// For each orb of a planned combo that a spinner has taken. Nothing else makes up for that.
    pub const LOST_ORB: i32 = 20_000;

    pub const TUNED: Self = Self {
        orb_step: 714,
        gap_step: 70,
        finger_step: 120,
        urgency: 28,
        progress: 250,
        missing_combo: 120,
        haste: 72,
        dragging: 180,
    };

    #[cfg(feature = "tuning")]
    pub fn terms(&mut self) -> [&mut i32; 8] {
        [
            &mut self.orb_step,
            &mut self.gap_step,
            &mut self.urgency,
            &mut self.progress,
            &mut self.missing_combo,
            &mut self.haste,
            &mut self.dragging,
            &mut self.finger_step,
        ]
    }
}
