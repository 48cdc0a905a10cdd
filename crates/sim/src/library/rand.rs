//! glibc's `rand`: an additive generator with lags of 3 and 31.

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Rand {
    state: [u32; LONG_LAG],
    /// The position of the value made `SHORT_LAG` calls ago.
    rear: usize,
}

impl Rand {
    pub(crate) fn new(seed: u32) -> Self {
        let mut state = [seed.max(1); LONG_LAG];
        for n in 1..LONG_LAG {
            let product = 16_807 * i64::from(state[n - 1] as i32);
            state[n] = product.rem_euclid(i32::MAX.into()) as u32;
        }
        let mut rand = Self { state, rear: 0 };
        (0..10 * LONG_LAG).for_each(|_| _ = rand.next());
        rand
    }

    #[inline]
    pub(crate) fn next(&mut self) -> u32 {
        let wrapped = |at: usize| if at < LONG_LAG { at } else { at - LONG_LAG };
        let front = wrapped(self.rear + SHORT_LAG);
        self.state[front] = self.state[front].wrapping_add(self.state[self.rear]);
        self.rear = wrapped(self.rear + 1);
        self.state[front] >> 1
    }
}
