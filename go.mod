module regroup

go 1.26
