package views

import "brainwatch/checks/layer/task"

// A TaskFinish is the JSON of `task finish`, refused or not.
type TaskFinish struct {
	Write
	Contract task.Contract `json:"contract"`
}

// NewTaskFinish adds the contract to a write.
func NewTaskFinish(write Write, contract task.Contract) TaskFinish {
	return TaskFinish{Write: write, Contract: append(task.Contract{}, contract...)}
}

// FinishContract shows a contract, one line to a row.
func FinishContract(contract task.Contract) string {
	return Table(nil, Each(contract, func(line task.ContractLine) []string {
		return []string{string(line.Result), line.Name, line.Message}
	}))
}
