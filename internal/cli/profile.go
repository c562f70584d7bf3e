package cli

import (
	"github.com/spf13/cobra"
)

func profileCommand(streams Streams) *cobra.Command {
	command := &cobra.Command{
		Use:   "profile",
		Short: "Probe a cluster, and show, list or compare profiles",
		// Without these, cobra answers a misspelt command with its help and status 0.
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(profileProbeCommand(streams))
	return command
}
