//! `printf`'s extra arguments. A format that does not match them prints what it really would.

use crate::library::Arg;

/// The arguments that have not been used yet. Any past the last are zeros.
pub(crate) enum Arguments {
    /// x86-64 passes integers and reals apart, so `%d` skips a `double`. Each list is reversed.
    Host { integers: Vec<u64>, reals: Vec<u64> },
    /// The device packs them as a struct would, so `%d` takes half of a `size_t`.
    Device { packed: Vec<u8>, at: usize, taken: u64 },
}

impl Arguments {
    pub(crate) fn on_host(args: &[Arg]) -> Self {
        let (mut integers, mut reals) = (Vec::new(), Vec::new());
        for arg in args.iter().rev() {
            match arg.shape.scalar() {
                scalar if scalar.is_float() => reals.push(arg.bits),
                scalar if scalar.size() < 8 => integers.push((arg.bits as u32).into()),
                _ => integers.push(arg.bits),
            }
        }
        Self::Host { integers, reals }
    }

    pub(crate) fn on_device(args: &[Arg]) -> Self {
        let mut packed = Vec::new();
        for arg in args {
            let size = arg.shape.scalar().size() as usize;
            packed.resize(packed.len().next_multiple_of(size), 0);
            packed.extend_from_slice(&arg.bits.to_le_bytes()[..size]);
        }
        Self::Device { packed, at: 0, taken: 0 }
    }

    /// How many the format has used, which is what the device's `printf` returns.
    pub(crate) fn taken(&self) -> u64 {
        if let Self::Device { taken, .. } = self { *taken } else { 0 }
    }

    pub(super) fn integer(&mut self, bytes: u32) -> u64 {
        match self {
            Self::Host { integers, .. } => integers.pop().unwrap_or(0),
            Self::Device { packed, at, taken } => {
                *taken += 1;
                let size = bytes.max(4) as usize;
                *at = at.next_multiple_of(size) + size;
                let byte = |n: usize| u64::from(packed.get(n).copied().unwrap_or(0));
                (*at - size..*at).rev().fold(0, |bits, n| bits << 8 | byte(n))
            }
        }
    }

    pub(super) fn real(&mut self) -> f64 {
        f64::from_bits(match self {
            Self::Host { reals, .. } => reals.pop().unwrap_or(0),
            Self::Device { .. } => self.integer(8),
        })
    }
}
