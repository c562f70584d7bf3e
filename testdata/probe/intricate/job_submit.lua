-- Whole nodes on one partition, which no setting shows.
function slurm_job_submit(job, partitions, uid)
	if job.partition == "mpi" then
		job.shared = 0
	end
	return slurm.SUCCESS
end

function slurm_job_modify(job, record, partitions, uid)
	return slurm.SUCCESS
end
