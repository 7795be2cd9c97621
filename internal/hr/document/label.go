package document

var labels = map[Type]string{
	Passport: "여권 사본", ARC: "외국인등록증", Contract: "근로계약서", Permit: "고용허가서",
	ExtensionApplication: "취업활동기간 연장 신청서", IntegratedApplication: "통합신청서",
	IdentityGuaranty: "신원보증서", ResidenceProof: "체류지 입증 서류",
}

// Label is the type's name in Korean.
func (t Type) Label() string { return labels[t] }
