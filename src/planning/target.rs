//! Where an agent wants to be.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::motion::Site;

/// What an agent is to do with a set of sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Idle there: step aside for anyone, and go back.
    Home,
    /// Get to one and stay.
    Stay,
    /// Touch the one site. Where the agent goes after that doesn't matter.
    Visit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub purpose: Purpose,
    /// Sorted.
    pub cells: Arc<[Site]>,
    /// The site to visit, or no site. Hot loops read it here, and spare a look at `cells`.
    pub visit: Site,
    /// When several agents share the cells: those and enough round them to hold everyone. Sorted.
    pub room: Option<Arc<[Site]>>,
}

impl Target {
    pub fn new(purpose: Purpose, cells: Arc<[Site]>) -> Self {
        let visit = cells.first().copied().filter(|_| purpose == Purpose::Visit).unwrap_or(Site::MAX);
        Self { purpose, cells, visit, room: None }
    }

    pub fn home(site: Site) -> Self {
        Self::new(Purpose::Home, Arc::new([site]))
    }

    /// Idle, and stay wherever it is pushed to: for an agent that waits for its route, or for room on it.
    pub fn anywhere() -> Self {
        Self::new(Purpose::Home, Arc::default())
    }

    #[inline]
    pub fn is_anywhere(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline]
    pub fn contains(&self, site: Site) -> bool {
        self.cells.binary_search(&site).is_ok()
    }

    #[inline]
    pub fn has_room_at(&self, site: Site) -> bool {
        self.room.as_ref().is_some_and(|room| room.binary_search(&site).is_ok())
    }

    /// Whether the agent is content to stand on `site`.
    pub fn rests_at(&self, site: Site) -> bool {
        self.is_anywhere() || self.contains(site) || self.has_room_at(site)
    }
}
