//! Notices a card that several platforms list. Each driver is a *platform*, and one card may have two drivers.

/// What a platform says of a device.
pub(super) struct Listing {
    pub platform: usize,
    pub name: String,
    /// Its place on the PCI bus, if the driver tells.
    pub address: Option<[u32; 4]>,
}

/// For each listing, the first one of the same device, if that is another.
///
/// A platform lists a device once. So two like cards on one platform stay two, and pair off with those of the next.
pub(super) fn repeats(listings: &[Listing]) -> Vec<Option<usize>> {
    let mut firsts: Vec<Option<usize>> = Vec::new();
    for listing in listings {
        let is_alike = |other: &Listing| match (listing.address, other.address) {
            (Some(own), Some(its)) => own == its,
            _ => listing.name == other.name,
        };
        let is_on_platform = |first: usize| {
            let mut earlier = listings.iter().zip(&firsts).enumerate();
            earlier.any(|(index, (other, its))| other.platform == listing.platform && its.unwrap_or(index) == first)
        };
        let is_same = |&first: &usize| firsts[first].is_none() && is_alike(&listings[first]) && !is_on_platform(first);
        firsts.push((0..firsts.len()).find(is_same));
    }
    firsts
}

#[test]
fn a_card_is_known_by_its_address_or_else_by_its_name_and_order() {
    let found = |listings: &[(usize, &str, Option<u32>)]| {
        let listing = |&(platform, name, bus): &(usize, &str, Option<u32>)| Listing {
            platform,
            name: name.into(),
            address: bus.map(|bus| [0, bus, 0, 0]),
        };
        repeats(&Vec::from_iter(listings.iter().map(listing)))
    };
    assert_eq!(found(&[(0, "a", Some(1)), (0, "a", Some(2)), (1, "b", Some(2))]), [None, None, Some(1)]);
    assert_eq!(found(&[(0, "a", Some(1)), (1, "a", Some(2))]), [None, None]);
    assert_eq!(found(&[(0, "a", Some(1)), (0, "a", Some(1))]), [None, None]);
    let unknown = [0, 0, 1, 1, 1, 2].map(|platform| (platform, "a", None));
    assert_eq!(found(&unknown), [None, None, Some(0), Some(1), None, Some(0)]);
}
