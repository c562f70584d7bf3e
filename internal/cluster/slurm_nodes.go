package cluster

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/jobslint/jobslint/internal/hostlist"
	"github.com/jobslint/jobslint/internal/text"
	"github.com/jobslint/jobslint/internal/units"
	"github.com/jobslint/jobslint/profiles"
)

// unlistedType is the type of the nodes that a partition names but scontrol does not show.
// No host name has a space, so no other type can get this name.
const unlistedType = "not listed"

// mostNodeTypes is how many types a profile holds before nodes that are nearly alike are joined.
// Some sites give each node its own measured memory, or its own weight.
const mostNodeTypes = 128

// nodeGroup is the nodes that are alike in all that decides an allocation.
type nodeGroup struct {
	name     string
	nodeType *profiles.NodeType
	members  []string
	hosts    hostlist.Set
}

func (s *slurmSurvey) readNodes() error {
	// sinfo would print less, but has neither the CPUs nor the memory that are set aside for the system.
	command := Cmd("scontrol", "--all", "--oneliner", "show", "node")
	output, err := s.output(command)
	if isPrivate(err) {
		s.notef("the cluster keeps its nodes private, so their sizes, features and GPUs are unknown")
		s.markPartial("features", "gres")
		return nil
	} else if err != nil {
		return err
	}
	records := parseOneLiners(output, "NodeName")
	if len(records) == 0 && !strings.Contains(output, "No nodes") {
		return unexpected(command, output)
	}
	groups := groupNodes(records, fingerprint)
	if exact := len(groups); exact > mostNodeTypes {
		if groups = groupNodes(records, roughFingerprint); len(groups) < exact {
			s.notef("nodes that differ only in weight, or by about 1%% in memory or disk, count as one type with the most of each")
		}
	}
	nameGroups(groups)
	s.Profile.NodeTypes = map[string]*profiles.NodeType{}
	for _, group := range groups {
		s.Profile.NodeTypes[group.name] = group.nodeType
	}
	s.placeNodes(groups)
	return firstFault(command, records...)
}

// groupNodes returns the groups in Slurm's order of their first nodes.
func groupNodes(records []*record, keyOf func(*profiles.NodeType) string) []*nodeGroup {
	var groups []*nodeGroup
	alike := map[string]*nodeGroup{}
	for _, r := range records {
		nodeType := nodeTypeOf(r)
		key := keyOf(nodeType)
		if alike[key] == nil {
			alike[key] = &nodeGroup{nodeType: nodeType}
			groups = append(groups, alike[key])
		}
		alike[key].add(r.fields["NodeName"], nodeType)
	}
	return groups
}

// add takes the larger sizes, so that no job that some member could hold is refused.
func (g *nodeGroup) add(name string, member *profiles.NodeType) {
	g.members = append(g.members, name)
	if valueOf(member.RealMemory) > valueOf(g.nodeType.RealMemory) {
		g.nodeType.RealMemory = member.RealMemory
	}
	if valueOf(member.TmpDisk) > valueOf(g.nodeType.TmpDisk) {
		g.nodeType.TmpDisk = member.TmpDisk
	}
	if valueOf(member.Weight) != valueOf(g.nodeType.Weight) {
		g.nodeType.Weight = nil
	}
}

func nameGroups(groups []*nodeGroup) {
	stems := map[string]int{}
	for _, group := range groups {
		group.hosts = hostlist.Of(group.members...)
		group.nodeType.Nodes = group.hosts.String()
		group.name = strings.TrimRight(group.members[0], "0123456789-_")
		stems[group.name]++
	}
	// Hand-written layers refer to these names, so they must outlast a probe where they can.
	for _, group := range groups {
		if stems[group.name] > 1 || group.name == "" {
			group.name = group.members[0]
		}
	}
}

func nodeTypeOf(r *record) *profiles.NodeType {
	positive := func(key string) *profiles.Count {
		if count := r.count(key); count != nil && *count > 0 {
			return count
		}
		return nil
	}
	nodeType := &profiles.NodeType{
		CPUs: positive("CPUEfctv"), Sockets: positive("Sockets"), CoresPerSocket: positive("CoresPerSocket"), ThreadsPerCore: positive("ThreadsPerCore"),
		RealMemory: r.size("RealMemory"), TmpDisk: r.size("TmpDisk"), Weight: r.count("Weight"),
		Features: r.list("AvailableFeatures"), Gres: parseGres(r),
	}
	slices.Sort(nodeType.Features)
	if nodeType.CPUs == nil {
		nodeType.CPUs = positive("CPUTot")
	}
	if reserved := r.size("MemSpecLimit"); reserved != nil && nodeType.RealMemory != nil {
		*nodeType.RealMemory = max(0, *nodeType.RealMemory-*reserved)
	}
	return nodeType
}

func fingerprint(n *profiles.NodeType) string {
	return fmt.Sprint(valueOf(n.CPUs), valueOf(n.Sockets), valueOf(n.CoresPerSocket), valueOf(n.ThreadsPerCore),
		valueOf(n.RealMemory), valueOf(n.TmpDisk), valueOf(n.Weight), n.Features, n.Gres)
}

func roughFingerprint(n *profiles.NodeType) string {
	step := func(size *profiles.Size) *profiles.Size {
		return new(profiles.Size(math.Log(float64(valueOf(size))+2) / math.Log(1.01)))
	}
	rough := *n
	rough.RealMemory, rough.TmpDisk, rough.Weight = step(n.RealMemory), step(n.TmpDisk), nil
	return fingerprint(&rough)
}

// valueOf returns -1 for an amount that is not known.
func valueOf[T ~int64](amount *T) T {
	if amount == nil {
		return -1
	}
	return *amount
}

// parseGres reads "gpu:a100:4(S:0,1),gpumem:no_consume:80G,nic".
func parseGres(r *record) map[string]profiles.Count {
	if !r.has("Gres") {
		return nil
	}
	var bare strings.Builder
	for rest := r.text("Gres"); rest != ""; {
		before, inside, _ := strings.Cut(rest, "(")
		bare.WriteString(before)
		_, rest, _ = strings.Cut(inside, ")")
	}
	gres := map[string]profiles.Count{}
	for item := range strings.FieldsFuncSeq(bare.String(), func(c rune) bool { return c == ',' }) {
		parts := slices.DeleteFunc(strings.Split(item, ":"), func(part string) bool { return part == "no_consume" })
		count := int64(1)
		if last := len(parts) - 1; last > 0 {
			if number, ok := units.ParseScaled(parts[last]); ok {
				count, parts = number, parts[:last]
			}
		}
		if name := strings.Join(parts, ":"); count > 0 {
			gres[name] = profiles.Count(units.Add(int64(gres[name]), count))
		}
	}
	return gres
}

// placeNodes gives each partition its node types, and keeps its host list only if that is narrower.
func (s *slurmSurvey) placeNodes(groups []*nodeGroup) {
	var listed, unlisted hostlist.Set
	for _, group := range groups {
		listed = listed.Union(group.hosts)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Profile.Partitions)) {
		partition := s.Profile.Partitions[name]
		hosts, err := hostlist.Parse(partition.Nodes)
		if err != nil {
			s.notef("the nodes of partition %s are unknown: %v", text.Quote(name), err)
			partition.Nodes = ""
			continue
		}
		if partition.Nodes == "ALL" {
			hosts = listed
		}
		partition.NodeTypes = []string{}
		var covered int64
		for _, group := range groups {
			if !hosts.Intersect(group.hosts).Empty() {
				partition.NodeTypes = append(partition.NodeTypes, group.name)
				covered += group.hosts.Count()
			}
		}
		if missing := hosts.Subtract(listed); !missing.Empty() {
			partition.NodeTypes, unlisted = append(partition.NodeTypes, unlistedType), unlisted.Union(missing)
		} else if covered == hosts.Count() {
			partition.Nodes = ""
		}
	}
	if !unlisted.Empty() {
		s.Profile.NodeTypes[unlistedType] = &profiles.NodeType{Nodes: unlisted.String()}
		s.markPartial("features", "gres")
		s.notef("Slurm does not show %s (powered-down cloud nodes, or future ones), so their hardware is unknown", text.Count(unlisted.Count(), "node"))
	}
}
