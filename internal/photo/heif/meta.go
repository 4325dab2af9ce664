package heif

import (
	"cmp"
	"errors"
	"io"
)

// meta is a file's table of contents.
type meta struct {
	items   map[int]*item
	primary *item
	links   []propertyLink
}

// An item is a picture, a tile or a piece of metadata.
type item struct {
	kind        string
	properties  []box              // in the order in which they apply
	refersTo    map[string][]*item // by the kind of reference
	auxiliaries []*item
	extents     [][]byte
	cut         bool // some extent lies beyond the end of the file
}

// A propertyLink gives a property to an item.
type propertyLink struct {
	property box
	index    []byte // as it stands in the file
}

func readMeta(data []byte) (*meta, error) {
	// Samsung appends bytes that are no box, so a broken last box is no fault by itself.
	top, whole := readBoxes(data)
	body := findBox(top, "meta")
	if body == nil && !whole {
		return nil, io.ErrUnexpectedEOF
	}
	body.version()
	lists := body.boxes()
	m := &meta{items: map[int]*item{}}
	m.readKinds(findBox(lists, "iinf"))
	m.readProperties(findBox(lists, "iprp").boxes())
	m.readReferences(findBox(lists, "iref"))
	m.readLocations(findBox(lists, "iloc"), data, findBox(lists, "idat"))
	primary := findBox(lists, "pitm")
	idSize, _ := primary.version()
	if m.primary = m.item(primary.next(idSize)); m.primary.kind == "" {
		return nil, errors.New("it holds no still picture")
	}
	return m, nil
}

func (m *meta) item(id int) *item {
	if m.items[id] == nil {
		m.items[id] = &item{refersTo: map[string][]*item{}}
	}
	return m.items[id]
}

func (m *meta) readKinds(list fields) {
	countSize, _ := list.version()
	list.next(countSize)
	for _, entry := range list.boxes() {
		idSize := 2
		if version := entry.body.next(4) >> 24; version > 2 {
			idSize = 4
		}
		it := m.item(entry.body.next(idSize))
		entry.body.next(2) // protection
		it.kind = entry.body.name()
	}
}

func (m *meta) readProperties(lists []box) {
	all := findBox(lists, "ipco").boxes()
	for _, list := range lists {
		if list.name != "ipma" {
			continue
		}
		idSize, flags := list.body.version()
		indexSize := 1 + flags&1
		essential := 1 << (8*indexSize - 1)
		for list.body.next(4); len(list.body) > 0; {
			it := m.item(list.body.next(idSize))
			for range list.body.next(1) {
				stored := list.body.take(indexSize)
				if index := stored.number() &^ essential; 1 <= index && index <= len(all) {
					it.properties = append(it.properties, all[index-1])
					m.links = append(m.links, propertyLink{all[index-1], stored})
				}
			}
		}
	}
}

func (m *meta) readReferences(list fields) {
	idSize, _ := list.version()
	for _, reference := range list.boxes() {
		from := m.item(reference.body.next(idSize))
		for reference.body.next(2); len(reference.body) > 0; {
			to := m.item(reference.body.next(idSize))
			from.refersTo[reference.name] = append(from.refersTo[reference.name], to)
			if reference.name == "auxl" {
				to.auxiliaries = append(to.auxiliaries, from)
			}
		}
	}
}

func (m *meta) readLocations(list fields, file, inline []byte) {
	version, sizes := list.next(4)>>24, list.next(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15
	idSize, methodSize := 2, 2
	switch version {
	case 0:
		indexSize, methodSize = 0, 0
	case 2:
		idSize = 4
	}
	for list.next(idSize); len(list) > 0; {
		it, source := m.item(list.next(idSize)), file
		if list.next(methodSize)&15 != 0 {
			source = inline
		}
		list.next(2) // the data reference
		base := list.next(baseSize)
		// Extents that take no bytes to state are all the same one.
		for range min(list.next(2), 1+len(list)*lengthSize) {
			list.next(indexSize)
			start, length := base+list.next(offsetSize), list.next(lengthSize)
			if it.cut = it.cut || min(start, length) < 0 || length > len(source)-start; !it.cut {
				// One with no length runs to the end.
				it.extents = append(it.extents, source[start:][:cmp.Or(length, len(source)-start)])
			}
		}
	}
}

// checkExtents tells whether the item's bytes are all there.
func (it *item) checkExtents() error {
	if it.cut {
		return io.ErrUnexpectedEOF
	} else if it.extents == nil {
		return errors.New("it does not say where its pixels are")
	}
	return nil
}
