//! What stands for the driver in a browser. No device can be made, so none of these calls can be.

use std::ops::Range;
use std::sync::Arc;

use super::{Argument, Device};
use crate::base::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub(super) enum Raw {}

pub(super) fn find() -> (Vec<Device>, String) {
    (Vec::new(), "a browser has no OpenCL".into())
}

impl Device {
    pub(crate) fn local_bytes(&self) -> usize {
        match self.raw {}
    }
}

pub(crate) struct Program {
    pub device: Device,
}

impl Program {
    pub fn build(device: &Device, _: &str) -> Result<Self> {
        match device.raw {}
    }
}

#[derive(Default)]
pub(crate) struct Array;

pub(crate) struct Session {
    pub program: Arc<Program>,
}

impl Session {
    pub fn new(program: Arc<Program>, _: usize) -> Result<Self> {
        match program.device.raw {}
    }

    pub fn share(&self, _: usize) -> usize {
        match self.program.device.raw {}
    }

    pub fn bytes(&self) -> usize {
        match self.program.device.raw {}
    }

    pub fn out_of_memory(&self) -> Error {
        match self.program.device.raw {}
    }

    pub fn finish<T>(&self) -> Result<T> {
        match self.program.device.raw {}
    }

    pub fn reserve(&self, _: &mut Array, _: usize) -> Result<()> {
        self.finish()
    }

    pub fn write<T>(&self, _: &mut Array, _: &[T]) -> Result<()> {
        self.finish()
    }

    pub fn read<T>(&self, _: &Array, _: Range<usize>) -> Result<Vec<T>> {
        self.finish()
    }

    pub fn most_items(&self, _: &str) -> Result<usize> {
        self.finish()
    }

    pub fn run(&self, _: &str, _: [usize; 2], _: &[Argument]) -> Result<()> {
        self.finish()
    }
}
