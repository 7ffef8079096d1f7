//! Finding the devices, through the OpenCL loader.

mod repeats;
mod session;

use cl3::device::{
    CL_DEVICE_GLOBAL_MEM_SIZE, CL_DEVICE_HOST_UNIFIED_MEMORY, CL_DEVICE_LOCAL_MEM_SIZE, CL_DEVICE_MAX_MEM_ALLOC_SIZE,
    CL_DEVICE_NAME, CL_DEVICE_PCI_BUS_INFO_KHR, CL_DEVICE_TOPOLOGY_AMD, CL_DEVICE_TYPE, CL_DEVICE_TYPE_ALL,
    CL_DEVICE_TYPE_GPU, get_device_data, get_device_ids, get_device_info,
};
use cl3::error_codes::{CL_PLATFORM_NOT_FOUND_KHR, DLOPEN_RUNTIME_LOAD_FAILED, error_text};
use cl3::types::{cl_device_id, cl_device_info};
use repeats::{Listing, repeats};
pub(super) use session::Raw;
pub(crate) use session::{Array, Program, Session};

use super::Device;

/// The devices, and what to say if there are none.
pub(super) fn find() -> (Vec<Device>, String) {
    // Some drivers are not safe to start from two threads at once.
    static STARTING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _guard = STARTING.lock();
    let platforms = cl3::platform::get_platform_ids();
    let why_none = match platforms.as_ref().map(Vec::len) {
        Err(&DLOPEN_RUNTIME_LOAD_FAILED) => {
            "OpenCL's loader is missing: install the card's driver, and on Linux libOpenCL.so.1, which Debian and Ubuntu \
             have in ocl-icd-libopencl1"
        }
        Ok(0) | Err(&CL_PLATFORM_NOT_FOUND_KHR) => {
            "OpenCL's loader is there, but no ICD file names a driver that loads: in a container with an NVIDIA card, \
             write libnvidia-opencl.so.1 into /etc/OpenCL/vendors/nvidia.icd"
        }
        Ok(_) => "an OpenCL driver is there, but it sees no card",
        Err(&code) => &format!("OpenCL's loader failed with {}", error_text(code)),
    };
    let on_platform = |&platform| get_device_ids(platform, CL_DEVICE_TYPE_ALL).unwrap_or_default();
    let ids = platforms.iter().flatten().map(on_platform).enumerate();
    let ids: Vec<_> = ids.flat_map(|(platform, ids)| ids.into_iter().map(move |id| (platform, id))).collect();
    let listings = Vec::from_iter(ids.iter().map(|&(platform, id)| Listing {
        platform,
        name: get_device_info(id, CL_DEVICE_NAME).map(String::from).unwrap_or_default().trim().into(),
        address: address(id),
    }));
    let device = |(index, same_as): (usize, Option<usize>)| {
        let id = ids[index].1;
        Device {
            number: index,
            name: listings[index].name.clone(),
            is_gpu: number(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU != 0,
            memory_bytes: number(id, CL_DEVICE_GLOBAL_MEM_SIZE),
            same_as,
            shares_host_memory: get_device_info(id, CL_DEVICE_HOST_UNIFIED_MEMORY).is_ok_and(|is| u32::from(is) != 0),
            raw: Raw(id),
        }
    };
    (repeats(&listings).into_iter().enumerate().map(device).collect(), why_none.into())
}

/// Its domain, bus, device and function on PCI, by Khronos's extension or by AMD's own, which tells no domain.
fn address(id: cl_device_id) -> Option<[u32; 4]> {
    let khronos = get_device_data(id, CL_DEVICE_PCI_BUS_INFO_KHR).ok();
    khronos.and_then(|bytes| bytemuck::try_pod_read_unaligned(&bytes).ok()).or_else(|| {
        let [.., bus, device, function]: [u8; 24] =
            get_device_data(id, CL_DEVICE_TOPOLOGY_AMD).ok()?.try_into().ok()?;
        Some([0, bus, device, function].map(u32::from))
    })
}

fn number(id: cl_device_id, name: cl_device_info) -> u64 {
    get_device_info(id, name).map_or(0, u64::from)
}

impl Device {
    pub(crate) fn local_bytes(&self) -> usize {
        number(self.raw.0, CL_DEVICE_LOCAL_MEM_SIZE) as usize
    }

    /// The most that one array may take.
    fn array_bytes(&self) -> usize {
        number(self.raw.0, CL_DEVICE_MAX_MEM_ALLOC_SIZE) as usize
    }
}
