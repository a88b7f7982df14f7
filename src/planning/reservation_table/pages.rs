//! Memory for the pages of the map on which agents have plans.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use crate::planning::motion::{GridIndex, PAGE_BITS, Vertex};
use crate::planning::prefetch::prefetch_all;

/// So many pages aren't worth freeing.
const FEW: usize = 4096;
/// The pages that one call looks at.
const BATCH: usize = 8192;

/// How many pages ahead of the one that is looked at the memory is asked for.
const LOOKAHEAD: usize = 8;

/// A page is allocated when it is first held, through a shared reference.
#[derive(Default)]
pub struct Pages<T> {
    pages: Vec<OnceLock<Box<[T]>>>,
    allocated: AtomicUsize,
    /// The last page that was looked at for freeing.
    cursor: usize,
    /// Empty pages to use again, which spares clearing them.
    spare: Mutex<Vec<Box<[T]>>>,
}

impl<T> Pages<T> {
    pub fn new(grid_index: GridIndex) -> Self {
        Self {
            pages: (0..grid_index.pages()).map(|_| OnceLock::new()).collect(),
            allocated: 0.into(),
            cursor: 0,
            spare: Mutex::default(),
        }
    }

    /// The page that `vertex` is on.
    #[inline(always)]
    pub fn get(&self, vertex: Vertex) -> Option<&[T]> {
        self.pages[(vertex >> PAGE_BITS) as usize].get().map(|page| &**page)
    }

    #[inline(always)]
    pub fn get_or_insert_with(&self, vertex: Vertex, empty: impl FnOnce() -> Box<[T]>) -> &[T] {
        self.pages[(vertex >> PAGE_BITS) as usize].get_or_init(|| {
            self.allocated.fetch_add(1, Relaxed);
            let spare = self.spare.lock().pop();
            spare.unwrap_or_else(empty)
        })
    }

    /// Frees a few pages that nobody holds, once there are more than `agents` could be using.
    pub fn free_unused(&mut self, agents: usize, is_unused: impl Fn(&mut T) -> bool) {
        self.spare.get_mut().truncate(agents);
        if *self.allocated.get_mut() <= FEW + 2 * agents {
            return;
        }
        for _ in 0..BATCH {
            self.cursor = (self.cursor + 1) % self.pages.len();
            if let Some(later) = self.pages.get(self.cursor + LOOKAHEAD).and_then(OnceLock::get) {
                prefetch_all(&later[..later.len() / 4]);
            }
            let page = &mut self.pages[self.cursor];
            if page.get_mut().is_some_and(|page| page.iter_mut().all(&is_unused)) {
                self.spare.get_mut().extend(page.take());
                *self.allocated.get_mut() -= 1;
            }
        }
    }

    /// The bytes in use, if a page has so many entries.
    pub fn memory(&self, entries: usize) -> usize {
        size_of_val(&self.pages[..])
            + (self.allocated.load(Relaxed) + self.spare.lock().len()) * entries * size_of::<T>()
    }
}
