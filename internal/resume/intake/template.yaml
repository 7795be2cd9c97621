# 이력서의 사실 원장입니다. 여기에 없는 내용은 이력서에 실리지 않습니다.
# 예시를 본인의 내용으로 바꾼 뒤 실행하세요.
#   munjigi resume build --profile profile.yaml --posting 공고.txt --out 이력서.pdf

name: 김예시
target_role: 물류센터 운영 담당   # 지원 직무
# career_type: experienced        # entry(신입), experienced(경력), career_change(직무 전환), public(공공)

# 연락처는 모델에 보내지 않고, 마지막에 문서 머리에만 넣습니다.
contact:
  email: sample@example.com
  phone: 010-0000-0000
  location: 경기                  # 시·도까지만 실립니다
  links: []

# 근거: 한 항목에 사실 하나를 본인의 말로 적습니다.
# 상황, 본인이 한 일, 확인할 수 있는 결과의 순서가 좋습니다. 없는 수치는 만들지 마세요.
# ": "나 " #"이 들어가는 문장은 따옴표로 감쌉니다.
evidence:
  - id: ev-1
    text: 피킹 동선을 다시 짜서 하루 평균 출고 건수를 1,200건에서 1,500건으로 늘렸다.
  - id: ev-2
    text: WMS 재고와 실물을 매주 대조해 재고 차이의 원인을 찾아 정리했다.
  # 아래 records에 속하지 않는 근거에는 kind를 적습니다. experience(유급 경력), project,
  # education, training(직무 교육), certification, activity(무급 경험), award, skill, essay
  # - id: ev-3
  #   kind: essay
  #   heading: 지원 동기
  #   text: 문항에 대한 답을 그대로 적습니다.
  #   confidential: true          # 모델에도 이력서에도 내보내지 않습니다

# 경력, 프로젝트, 학력, 자격. 날짜는 아는 만큼만 적습니다(2021, 2021.03, 2021년 3월).
records:
  - id: job-1
    kind: experience
    organization: 예시물류
    title: 출고 담당
    detail: 정규직                # 고용 형태, 학위, 등급
    start: 2021.03
    end: 현재
    evidence_ids: [ev-1, ev-2]

# 채용사 지정 양식(employer_form)이 요구하는 민감 항목. 동의와 요구 기록이 모두 있어야 실립니다.
# 주민등록번호, 계좌, 건강 정보는 동의해도 실을 수 없습니다.
# sensitive:
#   - attribute: age
#     label: 생년월일
#     value: 1990.01.01
#     consent: true
#     consent_until: 2030.12.31
#     employer_request: 입사지원서 인적 사항 항목

# settings:
#   policy: private_modern        # private_modern, public_blind, employer_form
#   date_format: YYYY.MM          # 또는 YYYY.MM.DD
#   section_order: [summary, skills, experience, projects, education]
#   max_pages: 2                  # PDF와 DOCX에서 실제 쪽수를 잽니다
#   counter: with_spaces          # 포털의 글자 수 방식: without_spaces, bytes2, bytes3
