//! The planner's own numbering of nodes.

use crate::map::{CompiledMap, MapData, NodeId};

/// A node, numbered so that neighbours lie close together in memory.
pub type Site = u32;

/// Tables and fields are allocated by the page. On a grid a page is a tile 8 cells wide and 4 high.
pub const PAGE_BITS: u32 = 5;
pub const PAGE_SITES: usize = 1 << PAGE_BITS;

/// Converts between nodes, sites and cells. A map that is no grid counts as one row, with its own numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub is_grid: bool,
    pub width: u32,
    pub height: u32,
    /// A row has `1 << row_bits` tiles, so that coordinates come from shifts and masks.
    row_bits: u32,
}

impl Frame {
    pub fn new(map: &CompiledMap) -> Self {
        match map.as_grid() {
            Some(grid) => {
                let row_bits = grid.width().div_ceil(8).next_power_of_two().trailing_zeros();
                Self { is_grid: true, width: grid.width(), height: grid.height(), row_bits }
            }
            None => Self { is_grid: false, width: map.node_count() as u32, height: 1, row_bits: 0 },
        }
    }

    pub fn pages(self) -> usize {
        if self.is_grid {
            (self.height.div_ceil(4) as usize) << self.row_bits
        } else {
            (self.width as usize).div_ceil(PAGE_SITES)
        }
    }

    /// One more than the highest site. Not every number below it is a node.
    pub fn sites(self) -> usize {
        self.pages() * PAGE_SITES
    }

    pub fn contains(self, site: Site) -> bool {
        let (x, y) = self.xy(site);
        (x as u32) < self.width && (y as u32) < self.height
    }

    pub fn site(self, node: NodeId) -> Site {
        if self.is_grid {
            self.tiled((node.0 % self.width) as i32, (node.0 / self.width) as i32)
        } else {
            node.0
        }
    }

    #[inline]
    pub fn node(self, site: Site) -> NodeId {
        let (x, y) = self.xy(site);
        NodeId(y as u32 * self.width + x as u32)
    }

    #[inline]
    pub fn xy(self, site: Site) -> (i32, i32) {
        if !self.is_grid {
            return (site as i32, 0);
        }
        let tile = site >> PAGE_BITS;
        let x = (tile & ((1 << self.row_bits) - 1)) << 3 | site & 7;
        let y = (tile >> self.row_bits) << 2 | site >> 3 & 3;
        (x as i32, y as i32)
    }

    /// The site at (x, y), if that is on the map.
    #[inline]
    pub fn at(self, x: i32, y: i32) -> Option<Site> {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        inside.then(|| if self.is_grid { self.tiled(x, y) } else { x as Site })
    }

    /// The number that a grid's cell has, or would have if the grid went on.
    #[inline]
    pub fn tiled(self, x: i32, y: i32) -> Site {
        ((((y >> 2) << self.row_bits) + (x >> 3)) << PAGE_BITS | (y & 3) << 3 | x & 7) as Site
    }

    /// The change in x and y from one site to another.
    #[inline]
    pub fn heading(self, from: Site, to: Site) -> (i32, i32) {
        let ((x, y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        (to_x - x, to_y - y)
    }
}
