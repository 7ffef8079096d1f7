//! Large, aligned working memory that is kept from one unit to the next.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::host::{Pages, SPARE_BYTES};
use crate::base::error::{Error, Result};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// Its items are zero at first.
#[derive(Default)]
pub(crate) struct Buffer<T> {
    map: Option<Pages>,
    len: usize,
    touched: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len * size_of::<T>();
        // Linux starts a map on a huge page only if it is a whole number of them.
        let map =
            Pages::new(if bytes > SPARE_BYTES.max(HUGE_PAGE) { bytes.next_multiple_of(HUGE_PAGE) } else { bytes })
                .map_err(|cause| Error::Limit(format!("the system refused {bytes} bytes of memory: {cause}")))?;
        Ok(Self { map: Some(map), len, touched: 0, item: PhantomData })
    }

    /// Sets the length, and leaves the contents arbitrary.
    pub fn reserve(&mut self, len: usize) -> Result<()> {
        let (bytes, room) = (len * size_of::<T>(), self.map.as_ref().map_or(0, |map| map.len()));
        if room < bytes {
            // New pages are slow to touch, so there is room to grow without moving.
            self.map = None;
            *self = Self::zeroed(len + SPARE_BYTES / size_of::<T>())?;
        }
        if len > self.touched {
            self.prefer_huge_pages(bytes);
        }
        self.len = len;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// As a `Vec` does, but with far fewer page faults.
    #[inline]
    pub fn extend(&mut self, items: &[T]) -> Result<()> {
        let (old, new) = (self.len, self.len + items.len());
        if self.map.as_ref().is_none_or(|map| map.len() < new * size_of::<T>()) {
            let mut larger = Self::zeroed(new + new / 2 + SPARE_BYTES / size_of::<T>())?;
            larger[..old].copy_from_slice(self);
            *self = larger;
        }
        // Only as it doubles, since the advice is a system call.
        if new > 2 * self.touched {
            self.touched = new;
            self.prefer_huge_pages(2 * new * size_of::<T>());
        }
        self.len = new;
        self[old..].copy_from_slice(items);
        Ok(())
    }

    /// The greatest length that [`reshape`](Self::reshape) has made it pay for.
    pub fn touched(&self) -> usize {
        self.touched
    }

    /// Like [`reserve`](Self::reserve), for a buffer that will all be used.
    pub fn reshape(&mut self, len: usize) -> Result<()> {
        self.reserve(len)?;
        // The page faults belong to the set-up, where an estimate does not scale them.
        let new = self.touched.min(len);
        self.touched = self.touched.max(len);
        self[new..].iter_mut().step_by((PAGE / size_of::<T>()).max(1)).for_each(|item| *item = T::zeroed());
        Ok(())
    }

    /// The kernels jump about in these buffers, which thrashes the TLB with small pages once many `bytes` are in use.
    pub fn prefer_huge_pages(&self, bytes: usize) {
        self.map.iter().filter(|_| bytes >= HUGE_PAGE / 16).for_each(Pages::prefer_huge);
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.map.as_ref().map_or(&[], |map| bytemuck::cast_slice(&map[..self.len * size_of::<T>()]))
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.map.as_mut().map_or(&mut [], |map| bytemuck::cast_slice_mut(&mut map[..self.len * size_of::<T>()]))
    }
}
