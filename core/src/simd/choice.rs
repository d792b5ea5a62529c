//! Which instructions a process uses: the best that its processor has, unless it is told others.

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// The environment variable that names the instructions to use.
const VARIABLE: &str = "PUZZLED_SIMD";

/// A set of instructions, with the proof that this processor has them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable,
}

/// The environment names instructions that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{VARIABLE} is {named:?}, but this processor can only use: {available}")]
pub struct UnknownInstructions {
    named: String,
    available: String,
}

impl Instructions {
    /// All that this processor has, the best first.
    pub fn available() -> Vec<Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            Avx512::try_new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::try_new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            Some(Self::Portable),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            Self::Portable => "portable",
        }
    }

    /// Those that `PUZZLED_SIMD` names, or the best if it is unset or empty.
    pub fn from_environment() -> Result<Self, UnknownInstructions> {
        let named = std::env::var_os(VARIABLE).unwrap_or_default();
        Self::named(named.to_string_lossy().trim())
    }

    pub(super) fn named(name: &str) -> Result<Self, UnknownInstructions> {
        let available = Self::available();
        let is_meant = |it: &&Self| name.is_empty() || it.name().eq_ignore_ascii_case(name);
        let unknown = || UnknownInstructions {
            named: name.to_owned(),
            available: Vec::from_iter(available.iter().map(|it| it.name())).join(", "),
        };
        available.iter().find(is_meant).copied().ok_or_else(unknown)
    }

    /// What every search uses. A search cannot fail, so a bad name is left for the program to
    /// report from [`Self::from_environment`].
    #[inline(always)]
    pub fn in_use() -> Self {
        static IN_USE: LazyLock<Instructions> = LazyLock::new(|| {
            Instructions::from_environment().unwrap_or_else(|_| Instructions::available()[0])
        });
        *IN_USE
    }
}
