//! Memory for tables that are read at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// Room for the largest network. A power of 2 spares each lookup a check of its bounds.
pub const SLOTS: usize = 1 << 26;

/// A zeroed value for each of the network's slots. It takes memory only where it is touched, and
/// sits on huge pages where the system has them, which spares most lookups a walk of the page
/// table.
pub struct Slots<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Slots<T> {
    pub fn zeroed() -> Self {
        let memory = MmapMut::map_anon(SLOTS * size_of::<T>())
            .expect("there is address space for the network");
        // Without huge pages it is only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self(memory, PhantomData)
    }
}

impl<T: Pod> Deref for Slots<T> {
    type Target = [T; SLOTS];

    #[inline(always)]
    fn deref(&self) -> &[T; SLOTS] {
        bytemuck::from_bytes(&self.0)
    }
}

impl<T: Pod> DerefMut for Slots<T> {
    fn deref_mut(&mut self) -> &mut [T; SLOTS] {
        bytemuck::from_bytes_mut(&mut self.0)
    }
}
