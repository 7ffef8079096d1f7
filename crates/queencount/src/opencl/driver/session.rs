//! The calls to a device's driver.
//!
//! `cl3` marks them `unsafe` because an object may be released already, a transfer may outlive its host memory, and an
//! argument may have the wrong size. Here each object is [`Owned`], so it is alive for as long as it can be named.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::ptr::{from_ref, null, null_mut};
use std::sync::Arc;

use bytemuck::Pod;
use cl3::error_codes::error_text;
use cl3::types::{CL_BLOCKING, CL_NON_BLOCKING, cl_int};
use cl3::{command_queue, context, event, kernel, memory, program};

use crate::base::error::{Error, Result};
use crate::opencl::{Argument, Device};

type Outcome<T> = std::result::Result<T, cl_int>;

/// A driver's name for a device or an object.
#[derive(Clone, Copy, Debug)]
pub(in crate::opencl) struct Raw(pub *mut c_void);

// SAFETY: OpenCL ties no object to the thread that made it.
unsafe impl Send for Raw {}
// SAFETY: threads may make any calls at once, but for setting a kernel's arguments. A kernel belongs to one session,
// which is not `Sync`.
unsafe impl Sync for Raw {}

/// A driver's object, and the call that releases it.
struct Owned(Raw, unsafe fn(*mut c_void) -> Outcome<()>);

impl Owned {
    fn raw(&self) -> *mut c_void {
        self.0.0
    }
}

impl Drop for Owned {
    /// On a lost device a release fails too. The call that needed the device has said so.
    fn drop(&mut self) {
        // SAFETY: the call is the one for this kind of object, and only this drop releases it.
        _ = unsafe { self.1(self.raw()) };
    }
}

impl Device {
    fn checked<T>(&self, outcome: Outcome<T>) -> Result<T> {
        outcome.map_err(|code| self.failed(error_text(code)))
    }

    fn own(&self, made: Outcome<*mut c_void>, release: unsafe fn(*mut c_void) -> Outcome<()>) -> Result<Owned> {
        self.checked(made).map(|raw| Owned(Raw(raw), release))
    }
}

/// Kernels, compiled for one device.
pub(crate) struct Program {
    pub device: Device,
    program: Owned,
    context: Owned,
}

impl Program {
    pub fn build(device: &Device, source: &str) -> Result<Self> {
        let (id, options) = (device.raw.0, c"-cl-std=CL1.2");
        let context = device.own(context::create_context(&[id], null(), None, null_mut()), context::release_context)?;
        let program =
            device.own(program::create_program_with_source(context.raw(), &[source]), program::release_program)?;
        if let Err(code) = program::build_program(program.raw(), &[id], options, None, null_mut()) {
            let log = program::get_program_build_info(program.raw(), id, program::CL_PROGRAM_BUILD_LOG);
            return Err(device.failed(format!("{}: {}", error_text(code), log.map(String::from).unwrap_or_default())));
        }
        Ok(Self { device: device.clone(), program, context })
    }
}

/// Memory on a device. It grows as needed, and then loses what it held.
#[derive(Default)]
pub(crate) struct Array {
    buffer: Option<Owned>,
    bytes: usize,
}

impl Array {
    fn raw(&self) -> *mut c_void {
        self.buffer.as_ref().map_or(null_mut(), Owned::raw)
    }
}

/// One thread's use of a program.
pub(crate) struct Session {
    kernels: HashMap<String, Owned>,
    queue: Owned,
    pub program: Arc<Program>,
    /// The bytes that its arrays may take in all, and those that they do.
    budget: usize,
    bytes: Cell<usize>,
    /// The events of the commands that may not have ended.
    pending: RefCell<Vec<Owned>>,
    /// What those commands write from.
    sources: RefCell<Vec<Vec<u8>>>,
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.finish();
    }
}

impl Session {
    pub fn new(program: Arc<Program>, budget: usize) -> Result<Self> {
        let device = &program.device;
        let budget = budget.min(usize::try_from(device.memory_bytes).unwrap_or(usize::MAX));
        // Its successor is missing from OpenCL 1.2.
        #[allow(deprecated)]
        // SAFETY: the context is alive, and was made for this device.
        let queue = unsafe { command_queue::create_command_queue(program.context.raw(), device.raw.0, 0) };
        let queue = device.own(queue, command_queue::release_command_queue)?;
        let named = |raw| {
            let kernel = Owned(Raw(raw), kernel::release_kernel);
            Ok((device.checked(kernel::get_kernel_info(raw, kernel::CL_KERNEL_FUNCTION_NAME))?.into(), kernel))
        };
        let kernels = device.checked(kernel::create_kernels_in_program(program.program.raw()))?;
        let kernels = kernels.into_iter().map(named).collect::<Result<_>>()?;
        let (bytes, pending, sources) = Default::default();
        Ok(Self { kernels, queue, program, budget, bytes, pending, sources })
    }

    /// The most for one array, if it may have one part in so many of the memory.
    pub fn share(&self, parts: usize) -> usize {
        (self.budget / parts).min(self.program.device.array_bytes())
    }

    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    pub fn out_of_memory(&self) -> Error {
        Error::Limit(format!("{} needs more than the {} MiB that it may use", self.program.device, self.budget >> 20))
    }

    fn enqueued(&self, event: Outcome<*mut c_void>) -> Result<()> {
        self.program.device.own(event, event::release_event).map(|event| self.pending.borrow_mut().push(event))
    }

    /// Waits for every command. Unlike waiting for the queue, this reports one that failed as it ran.
    pub fn finish(&self) -> Result<()> {
        // After a failure some writes may still be running, so their sources are never freed.
        let (events, sources) = (self.pending.take(), ManuallyDrop::new(self.sources.take()));
        let raw: Vec<_> = events.iter().map(Owned::raw).collect();
        if !raw.is_empty() {
            self.program.device.checked(event::wait_for_events(&raw))?;
        }
        drop(ManuallyDrop::into_inner(sources));
        Ok(())
    }

    /// Makes room for `bytes`, with arbitrary contents.
    pub fn reserve(&self, array: &mut Array, bytes: usize) -> Result<()> {
        self.grow(array, bytes)?;
        // Junk makes a stale read give wrong cells. Oclgrind cannot find those itself: it misjudges a buffer that has
        // outgrown the host's last write to it, or to a freed one of the same number.
        if cfg!(test) { self.write(array, &vec![0xa5u8; array.bytes]) } else { Ok(()) }
    }

    fn grow(&self, array: &mut Array, bytes: usize) -> Result<()> {
        if array.buffer.is_none() || array.bytes < bytes {
            // A driver keeps the old buffer for as long as a command uses it.
            self.finish()?;
            self.bytes.set(self.bytes() - std::mem::take(array).bytes);
            if bytes > self.budget - self.bytes() {
                return Err(self.out_of_memory());
            }
            let context = self.program.context.raw();
            let buffer =
                // SAFETY: the context is alive, and the buffer uses no memory of the host.
                unsafe { memory::create_buffer(context, memory::CL_MEM_READ_WRITE, bytes.max(64), null_mut()) };
            *array = Array { buffer: Some(self.program.device.own(buffer, memory::release_mem_object)?), bytes };
            self.bytes.set(self.bytes() + bytes);
        }
        Ok(())
    }

    /// It does not wait: on a card a wait takes as long as a small kernel.
    pub fn write<T: Pod>(&self, array: &mut Array, items: &[T]) -> Result<()> {
        let source: Vec<u8> = bytemuck::cast_slice(items).to_vec();
        let (queue, bytes, from) = (self.queue.raw(), source.len(), source.as_ptr().cast());
        self.grow(array, bytes)?;
        if items.is_empty() {
            return Ok(());
        }
        self.sources.borrow_mut().push(source);
        // SAFETY: the array has room for `bytes`, and `sources` keeps those that are read until the write has ended.
        self.enqueued(unsafe {
            command_queue::enqueue_write_buffer(queue, array.raw(), CL_NON_BLOCKING, 0, bytes, from, 0, null())
        })
    }

    pub fn read<T: Pod>(&self, array: &Array, range: std::ops::Range<usize>) -> Result<Vec<T>> {
        let (mut items, start) = (vec![T::zeroed(); range.len()], range.start * size_of::<T>());
        assert!(!range.is_empty() && range.end * size_of::<T>() <= array.bytes);
        let (queue, bytes, to) = (self.queue.raw(), size_of_val(&items[..]), items.as_mut_ptr().cast());
        // SAFETY: the range is within the array, `items` has room for it, and the call waits for the read to end.
        self.enqueued(unsafe {
            command_queue::enqueue_read_buffer(queue, array.raw(), CL_BLOCKING, start, bytes, to, 0, null())
        })?;
        self.finish().map(|()| items)
    }

    /// The most work-items that a group of this kernel can have.
    pub fn most_items(&self, kernel: &str) -> Result<usize> {
        let (device, kernel) = (&self.program.device, self.kernels[kernel].raw());
        let most = kernel::get_kernel_work_group_info(kernel, device.raw.0, kernel::CL_KERNEL_WORK_GROUP_SIZE);
        device.checked(most).map(usize::from)
    }

    /// Launches `groups` work-groups of `items`, after the commands before it. The next read waits for them.
    pub fn run(&self, kernel: &str, [groups, items]: [usize; 2], arguments: &[Argument]) -> Result<()> {
        fn set<T>(kernel: *mut c_void, index: u32, value: T) -> Outcome<()> {
            // SAFETY: the driver copies the value, after checking the size that is given, which is its own.
            unsafe { kernel::set_kernel_arg(kernel, index, size_of::<T>(), from_ref(&value).cast()) }
        }
        if groups == 0 {
            return Ok(());
        }
        let (device, queue, kernel) = (&self.program.device, self.queue.raw(), self.kernels[kernel].raw());
        for (index, argument) in (0..).zip(arguments) {
            device.checked(match *argument {
                Argument::Array(array) => set(kernel, index, array.raw()),
                // SAFETY: local memory is given by its size alone, so nothing is read.
                Argument::Local(bytes) => unsafe { kernel::set_kernel_arg(kernel, index, bytes, null()) },
                Argument::Number(number) => {
                    set(kernel, index, u32::try_from(number).expect("kernels count in 32 bits"))
                }
            })?;
        }
        // SAFETY: one dimension reads one of each size, and a kernel reaches only the device's copies of the arrays.
        self.enqueued(unsafe {
            command_queue::enqueue_nd_range_kernel(queue, kernel, 1, null(), &(groups * items), &items, 0, null())
        })
    }
}
