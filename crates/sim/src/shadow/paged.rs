//! An array that takes memory and time only around where it has been written.

#[derive(Clone, Debug, Default)]
pub(super) struct Paged<T, const PAGE: usize> {
    /// The number of the first of `pages`.
    first: usize,
    pages: Vec<Option<Box<[T; PAGE]>>>,
    filled: usize,
}

impl<T: Copy + Default, const PAGE: usize> Paged<T, PAGE> {
    pub(super) fn is_empty(&self) -> bool {
        self.filled == 0
    }

    /// The memory that it holds on a 64-bit machine.
    pub(super) fn bytes(&self) -> u64 {
        self.filled as u64 * size_of::<[T; PAGE]>() as u64 + 8 * self.pages.len() as u64
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> Option<&T> {
        Some(&self.pages.get((at / PAGE).wrapping_sub(self.first))?.as_ref()?[at % PAGE])
    }

    #[inline(always)]
    pub(super) fn entry(&mut self, at: usize) -> &mut T {
        let position = (at / PAGE).wrapping_sub(self.first);
        if matches!(self.pages.get(position), Some(Some(_))) {
            &mut self.pages[position].as_mut().expect("the page is there")[at % PAGE]
        } else {
            &mut self.add_page(at / PAGE)[at % PAGE]
        }
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> &mut [T; PAGE] {
        if self.pages.is_empty() {
            self.first = page;
        } else if page < self.first {
            // Doubling keeps a descending walk linear.
            let more = (self.first - page).max(self.pages.len()).min(self.first);
            self.pages.splice(..0, std::iter::repeat_n(None, more));
            self.first -= more;
        }
        self.pages.resize(self.pages.len().max(page - self.first + 1), None);
        self.filled += 1;
        self.pages[page - self.first].insert(Box::new([T::default(); PAGE]))
    }

    /// Each page, with the position of its first item.
    pub(super) fn pages(&self) -> impl Iterator<Item = (usize, &[T; PAGE])> {
        (self.first..).zip(&self.pages).filter_map(|(n, page)| Some((n * PAGE, page.as_deref()?)))
    }

    /// Resets every item, and keeps the pages.
    pub(super) fn clear(&mut self) {
        self.pages.iter_mut().flatten().for_each(|page| page.fill(T::default()));
    }

    /// The same array with each item repeated.
    pub(super) fn stretched(&self, times: usize) -> Self {
        let mut stretched = Self::default();
        for (start, page) in self.pages() {
            for at in 0..PAGE * times {
                *stretched.entry(start * times + at) = page[at / times];
            }
        }
        stretched
    }
}
